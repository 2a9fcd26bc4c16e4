pragma solidity ^0.8.4;

interface Token {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract TokenLocker {
    uint256 constant LIMIT = 1000;
    Token public immutable token;
    mapping(address => uint256) public locked;

    constructor(Token asset) {
        token = asset;
    }

    function lock(uint256 amount) external {
        uint256 taken = amount > LIMIT ? LIMIT : amount;
        require(token.transferFrom(msg.sender, address(this), taken));
        locked[msg.sender] += taken;
    }

    function unlock(uint256 amount) external {
        locked[msg.sender] -= amount;
        require(token.transfer(msg.sender, amount));
    }
}
