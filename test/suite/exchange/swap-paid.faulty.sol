pragma solidity ^0.8.4;

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract ProductPool {
    Token public immutable token;
    address public immutable provider;
    uint256 public etherReserve;
    uint256 public tokenReserve;

    constructor(Token asset) {
        token = asset;
        provider = msg.sender;
    }

    function provide(uint256 tokens) external payable {
        require(msg.sender == provider);
        etherReserve += msg.value;
        tokenReserve += tokens;
        require(token.transferFrom(msg.sender, address(this), tokens));
    }

    function costOf(uint256 tokens) public view returns (uint256) {
        return etherReserve * tokens / (tokenReserve - tokens);
    }

    function buyExactly(uint256 tokens) external payable {
        require(msg.value == costOf(tokens));
        etherReserve += msg.value;
        tokenReserve -= tokens;
        require(token.transfer(msg.sender, tokens));
    }

    function sell(uint256 tokens) external {
        require(tokens > 0);
        uint256 proceeds = etherReserve * tokens / (tokenReserve + tokens);
        etherReserve -= proceeds;
        tokenReserve += tokens;
        require(token.transferFrom(msg.sender, address(this), tokens));
        payable(msg.sender).transfer(proceeds);
    }
}
