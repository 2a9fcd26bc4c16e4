pragma solidity ^0.8.4;

contract Raffle {
    uint256 public constant PRICE = 0.01 ether;
    address public immutable host;
    bytes32 public immutable commitment;
    address[] public tickets;
    bool public drawn;

    constructor(bytes32 hashOfSecret) {
        host = msg.sender;
        commitment = hashOfSecret;
    }

    function buy(uint256 count) external payable {
        require(!drawn && count > 0 && count <= 5);
        require(msg.value >= PRICE);
        for (uint256 i = 0; i < count; i++) tickets.push(msg.sender);
    }

    function draw(uint256 secret) external {
        require(msg.sender == host && !drawn);
        require(keccak256(abi.encode(secret)) == commitment);
        drawn = true;
        payable(tickets[secret % tickets.length]).transfer(address(this).balance);
    }
}
