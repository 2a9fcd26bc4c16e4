pragma solidity ^0.5.0;

contract Tombola {
    address public organiser;
    bytes32 public sealedSeed;
    uint256 public ticketPrice;
    address payable public winner;
    address payable[] public holders;

    constructor(bytes32 seedHash, uint256 price) public {
        require(price > 0);
        organiser = msg.sender;
        sealedSeed = seedHash;
        ticketPrice = price;
    }

    function buyTicket() public payable {
        require(winner == address(0));
        require(msg.value == ticketPrice);
        holders.push(msg.sender);
    }

    function reveal(bytes32 seed) public {
        require(msg.sender == organiser && winner == address(0));
        require(keccak256(abi.encodePacked(seed)) == sealedSeed);
        winner = holders[uint256(seed) % holders.length];
        winner.transfer(address(this).balance);
    }
}
